// The parts of ECharts that are in use. Only `Chart.svelte` loads this, and only when a chart is shown.

import {
  BarChart,
  type BarSeriesOption,
  GraphChart,
  type GraphSeriesOption,
  LineChart,
  type LineSeriesOption,
} from 'echarts/charts';
import {
  GridComponent,
  type GridComponentOption,
  TooltipComponent,
  type TooltipComponentOption,
} from 'echarts/components';
import { type ComposeOption, use } from 'echarts/core';
import { LabelLayout } from 'echarts/features';
import { CanvasRenderer } from 'echarts/renderers';

use([BarChart, GraphChart, LineChart, GridComponent, TooltipComponent, LabelLayout, CanvasRenderer]);

export { init } from 'echarts/core';
export type ChartOption = ComposeOption<
  BarSeriesOption | GraphSeriesOption | LineSeriesOption | GridComponentOption | TooltipComponentOption
>;
/** The value of a variable of `theme.css`, by its name without the dashes. A canvas cannot read them itself. */
export type Theme = (name: string) => string;
