from tests.harness import FIXTURES, KEYS, parse


def test_a_real_compatible_server_answers_and_can_confirm_nothing(sh, llama):
    entries = (FIXTURES / "demo/paper.bib").read_text().split("\n@")
    (sh.folder / "refs.bib").write_text("\n@".join([entries[0], entries[1], entries[-1]]))
    env = KEYS | {"ARS_OPENAI_COMPAT_BASE_URL": llama, "ARS_CROSS_MODEL": "smollm2"}

    result = sh("verify-refs refs.bib --consent 127.0.0.1 --run-dir run --format json", env=env)

    assert result.code == 0
    assert result.record["state"] != "clean"
    assert result.record["usage"]["output_tokens"] > 0
    records = parse((sh.folder / "run/records.jsonl").read_text())
    assert [record["response"]["http_status"] for record in records] == [200, 200]
    for record in records:
        # So small a model may ramble until it is cut off, which must not read as an answer.
        ending = record["response"]["body"]["choices"][0]["finish_reason"]
        assert ("status" in record) == (ending == "stop")
        assert record["outcome"] != "agreement"
        assert record.get("status") != "VERIFIED"
