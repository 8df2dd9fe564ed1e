"""A call's parameters, from any of the four encodings that the Bot API accepts."""

import binascii
import json
from typing import Any

from aiohttp import BodyPartReader, web

from .errors import ApiError, Json, bad_request


class Params(dict[str, Any]):
    """Values as they came: from a form all are strings, with JSON in the nested ones."""

    def text(self, name: str) -> str:
        value = self.get(name)
        return "" if value is None else str(value)

    def integer(self, name: str) -> int | None:
        try:
            return int(self.text(name))
        except ValueError:
            return None

    def flag(self, name: str) -> bool:
        return self.text(name).lower() in ("true", "yes", "1")

    def object(self, name: str) -> Json:
        value = self._nested(name, "{}")
        if not isinstance(value, dict):
            raise bad_request(f"object expected as {name}")
        return value

    def array(self, name: str) -> list[Any]:
        value = self._nested(name, "[]")
        if not isinstance(value, list):
            raise bad_request(f"array expected as {name}")
        return value

    def _nested(self, name: str, empty: str) -> Any:
        value = self.get(name) or empty
        try:
            return json.loads(value) if isinstance(value, str) else value
        except ValueError:
            raise bad_request(f"can't parse {name} JSON object") from None


async def read_params(request: web.BaseRequest) -> Params:
    params = Params(request.query)
    try:
        if request.content_type == "application/x-www-form-urlencoded":
            for field in filter(None, (await request.read()).split(b"&")):
                name, _, value = field.partition(b"=")
                params[_unquote(name)] = _unquote(value)
        elif request.content_type == "application/json":
            params.update(json.loads(await request.read() or b"{}"))
        elif request.content_type == "multipart/form-data":
            parts = await request.multipart()
            while isinstance(part := await parts.next(), BodyPartReader):
                content = bytes(await part.read())
                params[part.name or ""] = content if part.filename else content.decode()
    except UnicodeDecodeError:
        raise bad_request("strings must be encoded in UTF-8") from None
    except (ValueError, TypeError):
        raise bad_request("can't parse the request body") from None
    except web.HTTPRequestEntityTooLarge:
        raise ApiError(413, "Request Entity Too Large") from None
    return params


def _unquote(value: bytes) -> str:
    # urllib decodes %XX in Python, which was 40% of a send; quoted-printable's =XX is decoded in C.
    return binascii.a2b_qp(value.replace(b"+", b" ").replace(b"=", b"=3D").replace(b"%", b"=")).decode()
