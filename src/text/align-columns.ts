const BEYOND_LATIN = /[^\0-\u02ff]/;
const DOUBLE_WIDTH =
  /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60\p{Ideographic}\p{Emoji_Presentation}]/gu;
const COMBINING = /\p{Mn}/gu;

/** The cells that a text takes in a terminal. Chinese, Japanese and Korean characters and emoji take two. */
export function widthOf(text: string): number {
  if (!BEYOND_LATIN.test(text)) return text.length;
  return [...text.replace(COMBINING, "").replace(DOUBLE_WIDTH, "  ")].length;
}

export function padded(text: string, width: number, isRightAligned: boolean): string {
  const spaces = " ".repeat(Math.max(0, width - widthOf(text)));
  return isRightAligned ? spaces + text : text + spaces;
}

/** Lines up rows of cells. A column is right-aligned if its position is in `numeric`. */
export function alignColumns(rows: readonly (readonly string[])[], numeric: readonly number[] = []): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, column) => {
      widths[column] = Math.max(widths[column] ?? 0, widthOf(cell));
    });
  }
  const pad = (cell: string, column: number): string => padded(cell, widths[column], numeric.includes(column));
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}
