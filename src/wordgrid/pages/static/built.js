// Where the engine is. `make app` writes this anew, and wordgrid serve has no use for it.

export default {
  folder: "engine",
  /** @type {Record<string, string[]>} The modules in each pack. */
  modules: {},
  /** @type {Record<string, number>} The bytes in each file. */
  sizes: {},
};
