// Shows one of the kit's screens: it passes on keys, the mouse and touch, and paints each frame.

import { paint, pens, type Stroke } from "./paint";
import { element } from "./site";

const CAPS: Record<string, string> = {
  " ": "Space",
  Escape: "Esc",
  ArrowLeft: "←",
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowRight: "→",
};
const PLACES: Record<string, string> = { Minus: "-", Equal: "=", Period: "." };
const LONGEST_FRAME = 0.1; // seconds. After a hitch, a game does not leap ahead.

export interface Frame {
  strokes: Stroke[];
  sounds: string[]; // each is a WAV file in base64
  closed: boolean;
}
type Input = [method: string, ...parameters: unknown[]];
type NextFrame = (seconds: number, size: number[], inputs: Input[]) => Promise<Frame>;

export class Screen {
  private readonly canvas = element<HTMLCanvasElement>("canvas");
  private inputs: Input[] = [];
  private showing?: object;

  constructor() {
    const { canvas } = this;
    pens.set(0, canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D);
    canvas.onkeydown = (event) => this.key("key_down", event);
    canvas.onkeyup = (event) => this.key("key_up", event);
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.inputs.push(["pointer_down", this.pixel(event), event.button === 2]);
    };
    canvas.onpointermove = (event) => event.buttons && this.inputs.push(["pointer_move", this.pixel(event)]);
    canvas.onpointerup = canvas.onpointercancel = () => this.inputs.push(["pointer_up"]);
    canvas.onwheel = (event) => this.inputs.push(["wheel", this.pixel(event), Math.sign(event.deltaY)]);
    canvas.oncontextmenu = (event) => event.preventDefault();
    for (const button of element("pad").querySelectorAll("button")) {
      const cap = button.textContent;
      button.onpointerdown = () => this.inputs.push(["key_down", cap, cap, false]);
      button.onpointerup = button.onpointercancel = () => this.inputs.push(["key_up", cap, cap, false]);
    }
  }

  /** Ask for one frame after another, until the screen is closed. */
  async show(nextFrame: NextFrame): Promise<void> {
    const mine = {};
    this.showing = mine;
    this.inputs = [];
    this.canvas.focus();
    let [before, tick] = [performance.now(), new Promise(requestAnimationFrame)];
    for (let closed = false; !closed && this.showing === mine; ) {
      const now = await tick;
      tick = new Promise(requestAnimationFrame);
      const { clientWidth, clientHeight } = this.canvas;
      if (!clientWidth) continue; // it is out of sight, and so it waits
      const [width = 0, height = 0] = [clientWidth, clientHeight].map((side) =>
        Math.round(side * devicePixelRatio),
      );
      const seconds = Math.max(0, Math.min((now - before) / 1000, LONGEST_FRAME));
      before = now;
      const frame = await nextFrame(seconds, [width, height], this.inputs.splice(0));
      if (this.canvas.width !== width || this.canvas.height !== height)
        Object.assign(this.canvas, { width, height });
      paint(frame.strokes);
      for (const sound of frame.sounds) new Audio(`data:audio/wav;base64,${sound}`).play().catch(() => {});
      closed = frame.closed;
    }
  }

  close(): void {
    this.showing = undefined;
  }

  private key(method: string, event: KeyboardEvent): void {
    const control = event.ctrlKey || event.metaKey;
    const isBrowsers = /^(Tab|F\d+)$/.test(event.key) || event.altKey || (control && event.code !== "KeyS");
    if (isBrowsers) return;
    event.preventDefault();
    const cap = CAPS[event.key];
    const place = cap ?? PLACES[event.code] ?? event.code.replace(/^(Key|Digit|Numpad)/, "");
    if (!event.repeat) this.inputs.push([method, cap ?? event.key, place, control]);
  }

  private pixel({ offsetX, offsetY }: MouseEvent): number[] {
    return [offsetX * devicePixelRatio, offsetY * devicePixelRatio];
  }
}
