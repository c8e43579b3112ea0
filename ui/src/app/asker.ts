export type Outcome<T> = { value: T } | { error: unknown };

/** Keeps the answers to a changing question in order, and the core from being asked the same thing twice at once. */
export class Asker<T> {
  #latest = 0;
  #waiting = false;
  #again = false;

  constructor(
    private readonly question: () => Promise<T> | undefined,
    private readonly hear: (outcome: Outcome<T | undefined>) => void,
  ) {}

  /** The question changed: ask now, and drop any answer still on its way. */
  ask() {
    const turn = ++this.#latest;
    this.#waiting = true;
    this.#again = false;
    const settle = (outcome: Outcome<T | undefined>) => {
      if (turn !== this.#latest) return;
      this.#waiting = false;
      this.hear(outcome);
      if (this.#again) this.ask();
    };
    Promise.resolve(this.question()).then(
      (value) => settle({ value }),
      (error: unknown) => settle({ error }),
    );
  }

  /** The answer may have changed: ask now, or once more when the answer on its way is here. */
  refresh() {
    if (this.#waiting) this.#again = true;
    else this.ask();
  }

  stop() {
    this.#latest++;
  }
}
