/** The worker measures text, and the page paints it. */
export function font(size: number, bold: boolean): string {
  return `${bold ? 600 : 400} ${size}px "DejaVu Sans", Verdana, system-ui, sans-serif`;
}
