/** What a screen is asked to show, such as `{ page }`, `{ proposal }` or `{ kind }`. */
export type Params = Partial<Record<string, string | number>>;

interface Place {
  screen: string;
  params: Params;
}

const home: Place = { screen: 'review', params: {} };
const REMEMBERED = 100;

class Route {
  #trail = $state.raw([home]);
  #at = $state(0);
  readonly screen = $derived((this.#trail[this.#at] ?? home).screen);
  readonly params = $derived((this.#trail[this.#at] ?? home).params);

  visit(place: Place) {
    this.#trail = [...this.#trail.slice(0, this.#at + 1).slice(-REMEMBERED), place];
    this.#at = this.#trail.length - 1;
  }

  step(by: -1 | 1) {
    if (this.#trail[this.#at + by]) this.#at += by;
  }

  reset() {
    this.#trail = [home];
    this.#at = 0;
  }
}

export const route = new Route();

export const go = (screen: string, params: Params = {}) => route.visit({ screen, params });
