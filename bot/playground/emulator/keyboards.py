"""`reply_markup`: inline keyboards and ForceReply, with Telegram's limits."""

from typing import Any, NamedTuple

from .errors import Json, bad_request

MAX_IN_ROW = 8
MAX_BUTTONS = 100
MAX_BYTES = 10_000
MAX_DATA_BYTES = 64
STYLES = ("primary", "success", "danger")


class Button(NamedTuple):
    label: str
    data: str | None = None
    style: str | None = None
    url: str | None = None

    def to_json(self) -> Json:
        body: Json = {"text": self.label}
        if self.style:
            body["style"] = self.style
        if self.url:
            body["url"] = self.url
        else:
            body["callback_data"] = self.data
        return body


class ForceReply(NamedTuple):
    selective: bool = False
    placeholder: str = ""


Keyboard = tuple[tuple[Button, ...], ...]


def parse_force_reply(markup: Json) -> ForceReply | None:
    if not markup.get("force_reply"):
        return None
    return ForceReply(bool(markup.get("selective")), str(markup.get("input_field_placeholder") or "")[:64])


def parse_keyboard(markup: Json) -> Keyboard:
    """Like Telegram, drop empty labels and the tail of a long row without a word."""
    rows = markup.get("inline_keyboard", [])
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise bad_request('field "inline_keyboard" of the InlineKeyboardMarkup must be an Array of Arrays')
    shown = (tuple(button for button in map(_parse_button, row) if button.label.strip()) for row in rows)
    keyboard = tuple(row[:MAX_IN_ROW] for row in shown if row)
    contents = [f"{button.label}{button.url or button.data}" for row in keyboard for button in row]
    if len(contents) > MAX_BUTTONS or len("".join(contents).encode(errors="replace")) > MAX_BYTES:
        raise bad_request("reply markup is too long")
    return keyboard


def _parse_button(fields: Any) -> Button:
    problem = "can't parse inline keyboard button: "
    if not isinstance(fields, dict) or not isinstance(fields.get("text"), str):
        raise bad_request(problem + 'Field "text" must be of type String')
    style, url, data = fields.get("style"), fields.get("url"), fields.get("callback_data")
    if style and style not in STYLES:
        raise bad_request(problem + "invalid button style specified")
    if url:
        if not str(url).startswith(("https://", "http://", "tg://")):
            raise bad_request("BUTTON_URL_INVALID")
        return Button(fields["text"], None, style, url)
    if data is None:
        raise bad_request(problem + "Text buttons are unallowed in the inline keyboard")
    if not isinstance(data, str) or not 1 <= len(data.encode(errors="replace")) <= MAX_DATA_BYTES:
        raise bad_request("BUTTON_DATA_INVALID")
    return Button(fields["text"], data, style)
