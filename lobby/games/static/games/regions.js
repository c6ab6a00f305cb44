// Keeps the regions that one socket has been sent, and puts the board together from them.
// sockets/pushes.py describes a push.
const SLOT = /<!--region:([\w-]+)-->/g;

export class Regions {
  #version = null;
  #html = {};

  // The whole board after this push, or null if it builds on a version that is not the one held.
  apply({ version, base, regions }) {
    if (base !== null && base !== this.#version) return null;
    this.#html = base === null ? regions : { ...this.#html, ...regions };
    this.#version = version;
    return this.#assemble("board");
  }

  #assemble(name) {
    return (this.#html[name] ?? "").replace(SLOT, (_slot, inner) => this.#assemble(inner));
  }
}
