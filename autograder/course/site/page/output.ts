// The panel under the editor: what a command prints, and the grader's verdicts. All of it stays text.

import type { Place } from "./editor";
import { element, make } from "./site";

const MOST_CHARACTERS = 40_000;
const MARKS: Record<string, string> = { passed: "✓", unwritten: "○", "grader-fault": "!" };

/** One test of results.json. */
export interface Test {
  name: string;
  score: number;
  max_score: number;
  output: string;
  tags: [question: string, check: string];
  extra_data: { status: string; where?: Place[] };
}

export interface Links {
  open(place: Place): void;
  show(test: Test): (() => void) | undefined;
}

export function points(earned: number, possible: number): string {
  return `${Number(earned.toFixed(2))}/${Number(possible.toFixed(2))}`;
}

export function total(tests: Test[], field: "score" | "max_score"): number {
  return tests.reduce((sum, test) => sum + test[field], 0);
}

export class Output {
  private readonly panel = element("output");
  private printed = make("pre");

  set busy(busy: boolean) {
    this.panel.ariaBusy = String(busy);
  }

  begin(command: string): void {
    this.printed = make("pre");
    this.panel.replaceChildren(make("p", { className: "command" }, command), this.printed);
  }

  print(text: string): void {
    this.printed.textContent = (this.printed.textContent + text).slice(-MOST_CHARACTERS);
    this.panel.scrollTop = this.panel.scrollHeight;
  }

  add(...parts: (Node | string)[]): void {
    this.panel.append(make("p", {}, ...parts));
    this.panel.scrollTop = this.panel.scrollHeight;
  }

  link(place: Place, open: Links["open"]): HTMLElement {
    return make("button", { onclick: () => open(place) }, `Go to ${place.file}:${place.first}`);
  }

  /** The verdicts take the place of the report that the grader has printed. */
  verdicts(tests: Test[], links: Links): void {
    const questions = [...new Set(tests.map((test) => test.tags[0]))];
    const sections = questions.map((question) => {
      const own = tests.filter((test) => test.tags[0] === question);
      const statuses = new Set(own.map((test) => test.extra_data.status));
      const worst =
        ["grader-fault", "error", "wrong", "unwritten"].find((each) => statuses.has(each)) ?? "passed";
      const open = questions.length === 1 || !["passed", "unwritten"].includes(worst);
      const heading = make("summary", {}, this.row(worst, question, own));
      return make("details", { open }, heading, ...own.flatMap((test) => this.check(test, links)));
    });
    this.printed.replaceWith(
      ...sections,
      ...(questions.length > 1 ? [this.row("total", "Total", tests)] : []),
    );
    this.panel.scrollTop = 0;
    this.panel.querySelector(".feedback")?.previousElementSibling?.scrollIntoView({ block: "start" });
  }

  private check(test: Test, links: Links): HTMLElement[] {
    const row = this.row(test.extra_data.status, test.name.replace(/^\S+ /, ""), [test]);
    if (!test.output) return [row];
    const show = links.show(test);
    const buttons = [
      ...(test.extra_data.where ?? []).map((place) => this.link(place, links.open)),
      ...(show ? [make("button", { onclick: show }, "Show it")] : []),
    ];
    const className = test.extra_data.status === "passed" ? "remark" : "feedback";
    return [row, make("div", { className }, make("pre", {}, test.output), ...buttons)];
  }

  private row(status: string, words: string, tests: Test[]): HTMLElement {
    const mark = make("span", { className: "mark" }, status === "total" ? "" : (MARKS[status] ?? "✗"));
    const score = points(total(tests, "score"), total(tests, "max_score"));
    return make("span", { className: `row ${status}` }, mark, make("span", {}, words), score);
  }
}
