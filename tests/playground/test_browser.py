"""`igra demo` as a newcomer meets it: its own process, and real Chromium."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
TOO_SOON = "только что сменил"
# The group's flood budget can hold the board back for up to a minute.
PATIENCE_MS = 70_000


@pytest.fixture
def page_url(chromium):
    command = [sys.executable, "-m", "bot", "demo", "--port", "0", "--no-browser"]
    with (
        subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as demo,
        ThreadPoolExecutor() as pool,
    ):
        try:
            first_line = pool.submit(demo.stdout.readline).result(timeout=60)
            address = re.search(r"http://127\.0\.0\.1:\d+/", first_line)
            assert address, f"igra demo printed {first_line!r}"
            yield address[0]
            demo.terminate()
            assert demo.wait(timeout=20) == 0
        finally:
            demo.kill()


@pytest.fixture
def page(chromium, page_url):
    """The open playground. Afterwards: no script failed, and nothing was asked of any other address."""
    requested, errors = [], []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.set_default_timeout(PATIENCE_MS)
        expect.set_options(timeout=PATIENCE_MS)
        page.on("request", lambda request: requested.append(request.url))
        page.on("websocket", lambda socket: requested.append(socket.url.replace("ws:", "http:", 1)))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.goto(page_url)
        yield page
        browser.close()
    assert errors == []
    assert [url for url in requested if not url.startswith(page_url)] == []


class Phone:
    def __init__(self, page, place):
        self.page = page
        self.node = page.locator(".phone").nth(place)
        self.chat = self.node.locator(".chat:visible")
        self.toast = self.node.locator(".toast")
        self.replying = self.chat.locator(".replying")

    def key(self, label):
        return self.chat.locator(".key", has_text=label).last

    def message(self, text):
        return self.chat.locator(".message", has_text=text).last

    def type(self, text):
        self.chat.get_by_role("textbox").fill(text)
        self.chat.get_by_role("textbox").press("Enter")

    def press(self, label):
        """Returns the toast. A new card ignores presses for two seconds, so those are repeated."""
        for _ in range(20):
            with self.page.expect_response("**/press") as response:
                self.key(label).click()
            toast = response.value.json()["text"]
            if TOO_SOON not in toast:
                return toast
            self.page.wait_for_timeout(400)
        pytest.fail(f"«{label}» was refused every time: {toast}")


@pytest.mark.waits
def test_a_whole_match(page):
    anya, dima, katya = phones = [Phone(page, place) for place in range(3)]
    expect(anya.key("Сыграть в «Я никогда не»")).to_be_visible()
    with page.expect_response("**/rename"):
        dima.node.get_by_label("Имя").fill("<b>Аня")
        dima.node.get_by_label("Имя").press("Enter")

    dima.chat.get_by_label("Команды").click()
    dima.chat.locator(".menu").get_by_text("/igra").click()
    expect(katya.message("<b>Аня").locator(".text")).to_have_text("/igra@igra_bot")
    anya.press("Я играю")
    expect(anya.toast).to_contain_text("Аня")
    expect(katya.toast).to_be_hidden()
    dima.press("Я играю")

    anya.press("Вписать имя")
    expect(anya.replying).to_be_visible()
    expect(dima.replying).to_be_hidden()
    anya.type("Валя")
    expect(dima.message("Кто играет?")).to_contain_text("3. Валя")

    anya.press("Дальше")
    anya.press("3 жизни")
    anya.press("Дальше")
    anya.press("Так и начнём")

    for card in (1, 2, 3):
        for phone in phones:
            expect(phone.message(f"Карта {card} ·")).to_be_visible()
        assert "было" in anya.press(re.compile("^Аня"))
        assert "было" in katya.press("Валя")
        if card == 1:
            expect(dima.key("✋ Валя ●●●")).to_be_visible()
            expect(dima.key("<b>Аня ●●●")).to_be_visible()
        dima.press("Засчитать")

    results = katya.message("Засчитано 3, вытянуто 3")
    expect(results).to_contain_text("Побеждает <b>Аня")
    expect(results).to_contain_text("●●● <b>Аня")
    expect(page.locator(".key", has_text="Засчитать")).to_have_count(0)
    chronicle = results.locator(".expandable")
    folded = chronicle.bounding_box()["height"]
    chronicle.click()
    assert chronicle.bounding_box()["height"] > folded


def test_a_narrow_window_shows_one_phone_with_its_private_chat(page):
    page.set_viewport_size({"width": 360, "height": 720})
    page.get_by_label("Добавить человека").click()
    newcomer = Phone(page, 3)
    expect(newcomer.node).to_be_visible()
    expect(page.locator(".phone:visible")).to_have_count(1)

    newcomer.node.get_by_role("button", name="Личный чат").click()
    newcomer.chat.get_by_role("button", name="Запустить").click()
    newcomer.key("Добавить в группу").click()
    expect(newcomer.node.get_by_role("alertdialog")).to_contain_text("startgroup")
    newcomer.node.get_by_role("button", name="OK").click()
    newcomer.chat.get_by_role("button", name="/pravila").click()
    expect(newcomer.message("Три ошибки новичков")).to_be_visible()

    page.locator("#switcher").get_by_text("Дима").click()
    expect(Phone(page, 1).chat).to_contain_text("теперь в группе")
    expect(Phone(page, 1).chat).not_to_contain_text("Три ошибки новичков")


@pytest.mark.waits
def test_two_people_add_phrases_in_private_and_come_back(page):
    anya, dima, katya = (Phone(page, place) for place in range(3))
    anya.type("/igra")
    for phone, phrase in ((anya, "ел(а) улиток"), (dima, "спал(а) на крыше")):
        phone.press("Я играю")
        phone.press("Своя фраза")
        phone.chat.get_by_role("button", name="Запустить").click()
        expect(phone.message("В группе не узнают")).to_be_visible()
        expect(phone.chat).not_to_contain_text("fraza-")
        phone.type(phrase)
        phone.press("Готово")
        expect(phone.message("Добавлено: 1 фраза")).to_be_visible()
        phone.chat.get_by_label("В группу").click()
    expect(katya.chat).not_to_contain_text("Своих фраз")
    dima.press("Дальше")
    expect(katya.message("шаг 2")).to_be_visible()
    dima.press("Дальше")
    expect(katya.key("Свои фразы · открыто")).to_be_visible()
    dima.press("Так и начнём")
    anya.press("Засчитать")
    expect(katya.message("Карта 2")).to_contain_text(re.compile("Своя фраза.*(улиток|крыше)", re.DOTALL))
