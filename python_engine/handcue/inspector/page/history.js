// One connection's last 30 seconds. Each list holds the engine's news of one `type`, oldest first.

const SECONDS = 30;
const TYPES = ["frame", "snapshot", "reading", "stage", "event", "miss"];
const RESTART_SECONDS = 0.5;
const LONGEST_CLOCK = 10_000;

export class History {
  constructor() {
    this.clear();
  }

  clear() {
    for (const type of TYPES) this[type] = [];
    this.began = Infinity;
    this.end = -Infinity;
  }

  get start() {
    return Math.max(this.began, this.end - SECONDS);
  }

  /** What the page counts from. A clock that runs from 1970 would be unreadable. */
  get origin() {
    return Math.abs(this.began) < LONGEST_CLOCK ? 0 : Math.floor(this.began);
  }

  get isEmpty() {
    return this.end === -Infinity;
  }

  add(news) {
    for (const item of news) {
      if (item.type === "frame" || item.type === "snapshot") {
        if (item.time < this[item.type].at(-1)?.time - RESTART_SECONDS) this.clear();
        this.began = Math.min(this.began, item.time);
        this.end = Math.max(this.end, item.time);
      }
      // What settles a stream whose clock has since been reset lies in the future.
      if (TYPES.includes(item.type) && (item.time ?? item.start) < this.end + 1) this[item.type].push(item);
    }
    const standing = ["left", "right"].map((hand) => this.stageAt(hand, this.start));
    for (const type of TYPES) {
      this[type] = this[type].filter((item) => (item.time ?? item.end) >= this.start || standing.includes(item));
    }
  }

  /** What a pause keeps. */
  copy() {
    const copy = Object.assign(new History(), this);
    for (const type of TYPES) copy[type] = [...this[type]];
    return copy;
  }

  at(type, time) {
    return this[type].findLast((item) => item.time <= time);
  }

  stageAt(hand, time) {
    return this.stage.findLast((item) => item.hand === hand && item.time <= time);
  }

  framesBetween(from, to) {
    return this.frame.filter(({ time }) => from <= time && time <= to);
  }
}
