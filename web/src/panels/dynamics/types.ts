/** What the server sends. See `studio/routers/dynamics.py` and `analysis/dynamics/results.py`. */

export type Values = (number | null)[];

export interface Series {
  name: string;
  x: Values;
  y: Values;
  colour: string;
  line: boolean;
}

export interface Raster {
  x: number[];
  y: number[];
  cells: number[][];
  /** Each class's name and colour. */
  legend: [string, string][];
}

export interface Chart {
  x_label: string;
  y_label: string;
  series: Series[];
  raster: Raster | null;
  x_mark: number | null;
  y_mark: number | null;
  diagonal: boolean;
}

export interface Range {
  id: number;
  low?: number;
  high?: number;
}

/** What is null, the server chooses. */
export interface Question {
  tool: string;
  module: number | null;
  parameters: (Range | null)[];
  neurons: (number | null)[];
  masked: boolean;
  peaks: boolean;
}

export interface Answer {
  summary: string;
  parameters: Range[];
  neurons: number[];
  chart: Chart;
}
