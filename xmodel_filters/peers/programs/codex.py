"""`codex exec`, in a home that offers it no tools."""

from ...containment import codex_home
from ...containment.surroundings import variables
from ...containment.workspace import Workspace
from ...guards.shapes import Record, mapping, string
from . import INSTRUCTIONS, Job, Program

# --output-schema is not used: the server refuses any schema that is not in its strict form.
PROGRAM = Program("run `codex` once to renew its login, or `codex login`, or set CODEX_API_KEY")


def argv(job: Job) -> list[str]:
    return [
        *("exec", "-C", f"{job.root}/work", "--skip-git-repo-check", "-s", "read-only"),
        *("-o", f"{job.root}/answer", "-m", job.model),
        *("-c", f'model_reasoning_effort="{job.effort}"'),
        *("--ephemeral", "--ignore-rules", "--json", "-"),
    ]


def endpoint() -> str:
    chosen = codex_home.user_endpoints()
    name = string(chosen.get("model_provider"))
    if name not in ("", "openai"):
        return string(_provider(chosen).get("base_url")) or name
    return string(chosen.get("openai_base_url")) or "OpenAI"


def furnish(space: Workspace, path: str) -> Record:
    chosen = codex_home.user_endpoints()
    codex_home.furnish(space, path, INSTRUCTIONS, endpoints=chosen)
    provider = _provider(chosen)
    named = [provider.get("env_key"), *mapping(provider.get("env_http_headers")).values()]
    keys = variables(["CODEX_API_KEY", *map(string, named)])
    space.env = keys | space.env
    # A provider's variables can have any name.
    return {f"{name}_key": key for name, key in keys.items()} | codex_home.user_login()


def _provider(chosen: Record) -> Record:
    return mapping(mapping(chosen.get("model_providers")).get(string(chosen.get("model_provider"))))
