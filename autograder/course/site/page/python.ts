// The page's side of the worker: calls in turn, news as it comes, and a new worker when one must be stopped.

import type { Place } from "./editor";
import { element, site } from "./site";
import type { News } from "./worker";

const SLOW_SECONDS = 1;
const SILENT_SECONDS = 10; // only one long operation inside C, such as sum(range(10**12)), stops the ticks

export class Stopped extends Error {
  constructor(
    reason: string,
    readonly place?: Place,
  ) {
    super(reason);
  }
}

export class Python {
  onPrint = (_: string) => {};
  private worker?: Worker;
  private queue: Promise<unknown> = Promise.resolve();
  private waiting?: { resolve(value: unknown): void; reject(error: Error): void };
  private running?: Extract<News, { kind: "running" }>;
  private loading = false;
  private seconds = 0; // counted, so that a sleeping laptop adds none
  private silence = 0;

  constructor(private readonly ready: Promise<unknown>) {
    setInterval(() => this.count(), 1000);
    element("stop").onclick = () => this.stop("You stopped it");
  }

  /** Call a function of host.py, once the calls before it are done. */
  call<Value>(name: string, ...parameters: unknown[]): Promise<Value> {
    const turn = this.queue.then(async () => {
      if (!this.worker) await this.start();
      return this.send(name, parameters);
    });
    this.queue = turn.catch(() => {});
    return turn as Promise<Value>;
  }

  /** End whatever is keeping the student waiting. */
  interrupt(): void {
    if (this.seconds > SLOW_SECONDS) this.stop("You stopped it");
  }

  /** The next call starts Python again. */
  private stop(reason: string): void {
    if (!this.waiting || this.loading) return;
    const at = this.running;
    const place = at && { file: at.file, first: at.first, last: at.first };
    this.fail(new Stopped(at ? `${reason}, at ${at.line}` : `${reason}.`, place));
  }

  private async start(): Promise<void> {
    this.hear({ kind: "loading", share: 0 });
    await this.ready;
    this.worker = new Worker(site.files.worker ?? "", { type: "module" });
    this.worker.onmessage = ({ data }) => this.hear(data);
    this.worker.onerror = () => this.hear({ kind: "failure", reason: "Its script could not be fetched." });
    const addresses = Object.entries(site.files).map(([name, path]) => [
      name,
      new URL(path, location.href).href,
    ]);
    await this.send("start", [{ ...Object.fromEntries(addresses), lock: site.lock }, site.bytes]);
    this.hear({ kind: "loading", share: 1 });
  }

  private send(name: string, parameters: unknown[]): Promise<unknown> {
    this.running = undefined;
    this.seconds = this.silence = 0;
    this.worker?.postMessage({ name, parameters });
    return new Promise((resolve, reject) => {
      this.waiting = { resolve, reject };
    });
  }

  private hear(news: News): void {
    this.silence = 0;
    if (news.kind === "loading") {
      this.loading = news.share < 1;
      element<HTMLProgressElement>("progress").value = news.share;
      this.show(this.loading ? "Loading Python…" : "");
    } else if (news.kind === "running") {
      this.running = news;
    } else if (news.kind === "printed") {
      if (news.text) this.onPrint(news.text);
    } else if (news.kind === "answer") {
      if (news.refusal) this.waiting?.reject(new Stopped(news.refusal));
      else this.waiting?.resolve(news.value);
      this.waiting = undefined;
      if (this.seconds) this.show("");
    } else {
      this.fail(new Stopped(`Python has stopped. Your work is safe. Try again, or reload. ${news.reason}`));
    }
  }

  private fail(error: Stopped): void {
    this.worker?.terminate();
    this.waiting?.reject(error);
    this.worker = this.waiting = undefined;
    this.loading = false;
    this.show("");
  }

  private count(): void {
    if (!this.waiting || this.loading) return;
    this.seconds += 1;
    this.silence += 1;
    if (this.silence > SILENT_SECONDS) this.stop("One step of your code never finished, and was stopped");
    else if (this.seconds > SLOW_SECONDS) {
      const place = this.running ? `, now at ${this.running.line.split("\n")[0]}` : "";
      this.show(`Working for ${this.seconds} s${place}`);
    }
  }

  private show(status: string): void {
    element("status").textContent = status;
    element("progress").hidden = !this.loading;
    element("stop").hidden = this.loading || !status;
  }
}
