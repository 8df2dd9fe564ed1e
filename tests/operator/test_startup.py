"""aiogram as `igra run` imports it. tests/conftest.py has done the same for this process."""

import pytest
from aiogram.methods import SendMessage
from aiogram.types import ChatFullInfo, PassportData, Poll, Update
from pydantic import BaseModel, ValidationError

CHAT = {"id": 1, "type": "private"}


def test_only_what_the_bot_validates_is_built_at_the_start():
    assert Update.__pydantic_complete__
    assert not any(model.__pydantic_complete__ for model in (ChatFullInfo, PassportData, Poll))


def test_pydantic_is_left_as_it_was():
    assert BaseModel.model_rebuild.__module__ == "pydantic.main"


def test_any_other_type_or_method_works_on_first_use():
    reply = {"message_id": 1, "date": 1, "chat": CHAT}
    update = Update.model_validate({"update_id": 1, "message": reply | {"reply_to_message": reply}})
    assert update.message.reply_to_message.model_dump(exclude_unset=True) == reply
    markup = {"inline_keyboard": [[{"text": "Да", "callback_data": "yes"}]]}
    method = SendMessage(chat_id=1, text="Привет", reply_markup=markup)
    assert method.reply_markup.inline_keyboard[0][0].callback_data == "yes"
    with pytest.raises(ValidationError, match="entities"):
        SendMessage(chat_id=1, text="Привет", entities=[{"type": "bold"}])
