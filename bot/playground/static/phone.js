// One person's phone: their name, their two chats, their toasts and dialogs.
import { post } from "./api.js";
import { Chat } from "./chat.js";
import { element, fromTemplate, setText } from "./dom.js";

const TOAST_MS = 3500;
const MEMBERS = { one: "участник", few: "участника", many: "участников" };
const plural = new Intl.PluralRules("ru");

export class Phone {
  constructor(person, state) {
    this.person = person;
    this.bot = state.bot;
    this.node = fromTemplate("phone");
    this.find = (selector) => this.node.querySelector(selector);
    this.group = new Chat(this, state.group.id, true);
    this.private = new Chat(this, person.id, false);
    this.find(".chats").append(this.group.node, this.private.node);
    this.open(this.group);

    this.find(".to-group").addEventListener("click", () => this.open(this.group));
    this.find(".to-private").addEventListener("click", () => this.open(this.private));
    this.find(".name").addEventListener("change", (event) => this.rename(event.target));
    for (const shade of this.node.querySelectorAll(".shade")) {
      shade.addEventListener("keydown", (event) => event.key === "Escape" && (shade.hidden = true));
      shade.addEventListener("click", (event) => {
        if (event.target === shade || event.target.closest("button")) shade.hidden = true;
      });
    }
  }

  update(person, state) {
    this.person = person;
    this.node.setAttribute("aria-label", `Телефон: ${person.name}`);
    this.find(".admin").hidden = !person.admin;
    const name = this.find(".name");
    if (document.activeElement !== name) name.value = person.name;
    const count = state.people.length + 1;
    this.group.update(state.group.title, `${count} ${MEMBERS[plural.select(count)]}`, state);
    this.private.update(state.bot.name, "бот", state);
  }

  open(chat) {
    this.group.node.hidden = chat !== this.group;
    this.private.node.hidden = chat !== this.private;
    this.find(".to-group").setAttribute("aria-pressed", chat === this.group);
    this.find(".to-private").setAttribute("aria-pressed", chat === this.private);
  }

  async rename(input) {
    input.blur();
    const done = await this.attempt(post("rename", { person: this.person.id, name: input.value }));
    if (!done) input.value = this.person.name;
  }

  // The request's result, or null once its failure has been shown.
  async attempt(request) {
    try {
      return await request;
    } catch (error) {
      this.toast(error.message);
      return null;
    }
  }

  toast(text) {
    const toast = this.find(".toast");
    setText(toast, text);
    toast.hidden = false;
    clearTimeout(this.toastTimer);
    this.toastTimer = setTimeout(() => (toast.hidden = true), TOAST_MS);
  }

  alert(text, title = this.bot.name) {
    setText(this.find(".dialog h2"), title);
    setText(this.find(".dialog p"), text);
    this.find(".alert").hidden = false;
    this.find(".dialog button").focus({ preventScroll: true });
  }

  // Never opened for real: the playground's bot does not exist in Telegram, and its name may be someone else's.
  openLink(url) {
    const [, username, parameter] = url.match(/^https:\/\/t\.me\/(\w+)\?start=([\w-]+)$/) ?? [];
    if (username === this.bot.username) {
      this.open(this.private);
      return this.private.followLink(parameter);
    }
    this.alert(`В Telegram здесь откроется ${url}`, "Ссылка");
  }

  viewPhoto(url) {
    const viewer = this.find(".viewer");
    viewer.replaceChildren(Object.assign(element("img"), { src: url, alt: "" }));
    viewer.hidden = false;
    viewer.focus({ preventScroll: true });
  }
}
