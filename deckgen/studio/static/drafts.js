/** What was typed and is not yet in a file. The browser keeps it through reloads and restarts. */
export class Drafts extends Map {
  constructor(...names) {
    super();
    this.prefix = `${JSON.stringify([document.body.dataset.home, ...names])} `;
    this.reread();
  }

  /** Each has a key of its own, so that two tabs never write over each other's. */
  reread() {
    super.clear();
    for (const key of Object.keys(localStorage).filter((each) => each.startsWith(this.prefix))) {
      super.set(key.slice(this.prefix.length), JSON.parse(localStorage[key]));
    }
  }

  set(id, value) {
    super.set(id, value);
    try {
      localStorage[this.prefix + id] = JSON.stringify(value);
    } catch {
      // With the browser's store full, it still lasts as long as the page.
    }
    return this;
  }

  delete(id) {
    localStorage.removeItem(this.prefix + id);
    return super.delete(id);
  }
}
