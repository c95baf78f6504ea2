from typing import Any

from ..calls import options
from ..command import command

EXAMPLE = """
export ARS_CROSS_MODEL_TRANSPORT=codex ARS_CROSS_MODEL=gpt-5.6-sol
read-refs paper.bib | call-codex --consent codex | guard-grounding
"""


@command("call-codex", EXAMPLE)
@options.model
@options.base_url
@options.timeout(300)
@options.sending
def main(**flags: Any) -> None:
    """Look up each reference through a ChatGPT subscription, and add its `response`.

    It sends `reference_text` and `citation_context`, never a `prompt`, and only when
    ARS_CROSS_MODEL_TRANSPORT=codex. Nothing falls back to an API.
    """
    from ..calls.runner import run_calls
    from ..codex.route import codex_route

    chosen = options.CallOptions(**flags)
    with codex_route(chosen) as route:
        run_calls("call-codex", route, chosen)
