"""Ollama, LM Studio and llama.cpp: finding a model that is loaded, and asking it without changing how it is loaded."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple
from urllib.parse import quote

from gate.plugins.llm_review.client import Client, NoModelError, Reply, ReviewError
from gate.plugins.llm_review.question import SCHEMA

OLLAMA, LM_STUDIO, LLAMA_CPP = "Ollama", "LM Studio", "llama.cpp"
_USUAL_CONTEXT = 4096
_MOST_ANSWER_TOKENS = 2048
_ODD_JSON = (LookupError, TypeError, AttributeError, ValueError)


class TooLongError(ReviewError):
    """The prompt does not fit the model's context."""


class Model(NamedTuple):
    server: str
    name: str
    context: int | None
    """In tokens. None if the server does not say."""

    @property
    def answer_tokens(self) -> int:
        return min((self.context or _USUAL_CONTEXT) // 4, _MOST_ANSWER_TOKENS)

    @property
    def prompt_tokens(self) -> int:
        return (self.context or _USUAL_CONTEXT) - self.answer_tokens


def _ollama(client: Client) -> list[Model] | None:
    if "models" not in (body := client.request("/api/ps").body):
        return None
    return [
        Model(OLLAMA, entry["name"], entry.get("context_length"))
        for entry in body["models"] or ()
        if not entry.get("remote_host")
        and "completion" in client.request("/api/show", {"model": entry["name"]}).body.get("capabilities", "completion")
    ]


def _lm_studio(client: Client) -> list[Model] | None:
    if "models" not in (body := client.request("/api/v1/models").body):
        return None
    return [
        Model(LM_STUDIO, instance["id"], instance.get("config", {}).get("context_length"))
        for entry in body["models"]
        if entry["type"] == "llm"
        for instance in entry["loaded_instances"]
    ]


def _lm_studio_before_0_4(client: Client) -> list[Model] | None:
    if "data" not in (body := client.request("/api/v0/models").body):
        return None
    return [
        Model(LM_STUDIO, entry["id"], entry.get("loaded_context_length"))
        for entry in body["data"]
        if entry["type"] in ("llm", "vlm") and entry["state"] == "loaded"
    ]


def _llama_cpp(client: Client) -> list[Model] | None:
    status, props = client.request("/props")
    if status == 503 and "error" in props:  # It is still loading.
        return []
    entries = client.request("/models").body.get("data", ())
    if props.get("role") == "router" or any("status" in entry for entry in entries):
        names = [entry["id"] for entry in entries if entry["status"]["value"] == "loaded"]
        models = {name: client.request(f"/props?model={quote(name, safe='')}&autoload=false").body for name in names}
    elif "default_generation_settings" in props:
        models = {entries[0]["id"] if entries else props.get("model_alias", "default"): props}
    else:
        return None
    return [
        Model(LLAMA_CPP, name, props.get("default_generation_settings", {}).get("n_ctx"))
        for name, props in models.items()
        if not props.get("is_sleeping")
    ]


_PROBES: tuple[Callable[[Client], list[Model] | None], ...] = (_ollama, _lm_studio, _lm_studio_before_0_4, _llama_cpp)


class Server:
    """Whichever of the three is at the client's address. Each probe returns None for a server that is not its own."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._probes = _PROBES

    def loaded_model(self, wanted: str | None) -> Model:
        models = [model for model in self._models() if wanted in (None, model.name, model.name.removesuffix(":latest"))]
        if not models:
            which = f"the model {wanted} is not" if wanted else "no model is"
            raise NoModelError(f"{which} loaded at {self._client.address}, and gate never loads one.")
        return models[0]

    def ask(self, model: Model, messages: list[dict[str, str]]) -> str:
        """Return the model's whole answer."""
        if model not in self._models():  # Asking would load it again.
            raise ReviewError("the model was unloaded during the review.")
        try:
            answer, ending = (self._ask_ollama if model.server == OLLAMA else self._ask_openai)(model, messages)
        except _ODD_JSON:
            raise ReviewError(f"{model.server} sent something other than a model's answer.") from None
        if ending not in ("stop", None) or not isinstance(answer, str):
            raise ReviewError("the model's answer was cut short.")
        return answer

    def _models(self) -> list[Model]:
        problem = f"what listens at {self._client.address} does not answer as Ollama, llama.cpp or LM Studio does."
        try:
            for probe in self._probes:
                if (models := probe(self._client)) is not None:
                    self._probes = (probe,)
                    return [model._replace(context=int(model.context or 0) or None) for model in models]
        except _ODD_JSON:
            raise ReviewError(problem) from None
        raise ReviewError(problem)

    def _ask_ollama(self, model: Model, messages: list[dict[str, str]]) -> tuple[Any, Any]:
        # Any other context than the one that it has would reload the model, and `keep_alive` is the owner's to set.
        context = {"num_ctx": model.context} if model.context else {}
        request = {
            "model": model.name,
            "messages": messages,
            "format": SCHEMA,
            "stream": False,
            "think": False,
            "truncate": False,
            "options": {"temperature": 0, "seed": 0, "num_predict": model.answer_tokens, **context},
        }
        body = _accepted(self._client.request("/api/chat", request), model)
        return body["message"]["content"], body.get("done_reason") if body.get("done", True) else "length"

    def _ask_openai(self, model: Model, messages: list[dict[str, str]]) -> tuple[Any, Any]:
        schema = {"name": "verdict", "strict": True, "schema": SCHEMA}
        request = {
            "model": model.name,
            "messages": messages,
            "stream": False,
            "temperature": 0,
            "seed": 0,
            "max_tokens": model.answer_tokens,
            "response_format": {"type": "json_schema", "json_schema": schema},
        }
        path = "/v1/chat/completions"
        if model.server == LLAMA_CPP:
            path += "?autoload=false"
            request["chat_template_kwargs"] = {"enable_thinking": False}
        choice = _accepted(self._client.request(path, request), model)["choices"][0]
        return choice["message"]["content"], choice.get("finish_reason")


def _accepted(reply: Reply, model: Model) -> dict[str, Any]:
    if re.search(r"(?i)context[ _](size|length|window|overflow)", str(reply.body.get("error"))):
        raise TooLongError("the model's context is too small.")
    if reply.status != 200 or reply.body.get("error"):
        raise ReviewError(f"{model.server} answered with an error (HTTP {reply.status}). Its log says why.")
    return reply.body
