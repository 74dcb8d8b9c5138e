// Paints what pacman/views/browser.py has listed. Each stroke is one method of the canvas's `Surface`.

import { font } from "./font";

type Pen = CanvasRenderingContext2D;
type Box = [x: number, y: number, width: number, height: number];
type Point = [x: number, y: number];
export type Stroke = [surface: number, name: keyof typeof strokes, ...parameters: unknown[]];

export const pens = new Map<number, Pen>(); // number 0 is the one on show

function newPen(number: number, [width, height]: Point): Pen {
  const pen = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d") as Pen;
  pens.set(number, pen);
  return pen;
}

function finish(pen: Pen, colour: string, outline: number): void {
  pen.fillStyle = pen.strokeStyle = colour;
  pen.lineWidth = outline;
  if (outline) pen.stroke();
  else pen.fill();
}

function path(pen: Pen, points: Point[]): void {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x + 0.5, y + 0.5);
}

const strokes = {
  new(_: Pen, number: number, size: Point, colour: string | null) {
    const pen = newPen(number, size);
    if (colour) strokes.box(pen, [0, 0, ...size], colour, 0, 0);
  },
  from_rgb(_: Pen, number: number, size: Point, base64: string) {
    const [rgb, image] = [atob(base64), new ImageData(...size)];
    image.data.fill(255);
    for (let n = 0; n < rgb.length; n++) image.data[n + Math.floor(n / 3)] = rgb.charCodeAt(n);
    newPen(number, size).putImageData(image, 0, 0);
  },
  resized(source: Pen, number: number, size: Point, smooth: boolean) {
    const pen = newPen(number, size);
    pen.imageSmoothingEnabled = smooth;
    pen.imageSmoothingQuality = "high";
    pen.drawImage(source.canvas, 0, 0, ...size);
  },
  forget(_: Pen, number: number) {
    pens.delete(number);
  },
  clip(pen: Pen, area: Box | null) {
    pen.restore();
    if (!area) return;
    pen.save();
    pen.beginPath();
    pen.rect(...area);
    pen.clip();
  },
  box(pen: Pen, [x, y, width, height]: Box, colour: string, radius: number, outline: number) {
    pen.beginPath();
    pen.roundRect(x + outline / 2, y + outline / 2, width - outline, height - outline, Math.max(radius, 0));
    finish(pen, colour, outline);
  },
  disc(pen: Pen, [x, y]: Point, radius: number, colour: string, outline: number) {
    pen.beginPath();
    pen.arc(x, y, Math.max(radius - outline / 2, 0), 0, 2 * Math.PI);
    finish(pen, colour, outline);
  },
  polygon(pen: Pen, corners: Point[], colour: string) {
    path(pen, corners);
    pen.closePath();
    pen.lineJoin = "round";
    finish(pen, colour, 0);
    finish(pen, colour, 1);
  },
  trace(pen: Pen, points: Point[], colour: string, width: number) {
    path(pen, points);
    finish(pen, colour, width);
  },
  text(pen: Pen, words: string, baseline: Point, size: number, colour: string, bold: boolean) {
    pen.font = font(size, bold);
    pen.fillStyle = colour;
    pen.fillText(words, ...baseline);
  },
  paste(pen: Pen, number: number, corner: Point) {
    const picture = pens.get(number)?.canvas;
    if (picture?.width && picture.height) pen.drawImage(picture, ...corner);
  },
};

export function paint(list: Stroke[]): void {
  for (const [surface, name, ...parameters] of list) {
    (strokes[name] as (...given: unknown[]) => void)(pens.get(surface), ...parameters);
  }
}
