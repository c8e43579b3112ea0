<script lang="ts">
  import type { ECElementEvent, ECharts } from 'echarts/core';

  import { attempt, looks } from '$app';

  import type { ChartOption, Theme } from './echarts';

  interface Props {
    /** What the picture shows. A canvas takes no focus, so offer its clicks to the keyboard as well. */
    label: string;
    /** Asked again when the theme, or any state that it reads, changes. */
    option: (theme: Theme) => ChartOption;
    height?: string;
    onclick?: (event: ECElementEvent) => void;
  }

  let { label, option, height = '100%', onclick }: Props = $props();
  let chart = $state.raw<ECharts>();

  function mount(element: HTMLElement) {
    const observer = new ResizeObserver(() => chart?.resize());
    void attempt(async () => {
      const { init } = await import('./echarts');
      if (!element.isConnected) return;
      chart = init(element);
      chart.on('click', (event) => onclick?.(event));
      observer.observe(element);
    });
    return () => {
      observer.disconnect();
      chart?.dispose();
    };
  }

  $effect(() => {
    if (!chart) return;
    const style = getComputedStyle(document.documentElement);
    const theme: Theme = (name) => style.getPropertyValue(`--${name}`).trim();
    const textStyle = { fontFamily: theme('sans'), color: theme('muted') };
    const shared = { animation: false, darkMode: looks.theme === 'dark', textStyle };
    chart.setOption({ ...shared, ...option(theme) }, { notMerge: true });
  });
</script>

<div role="img" aria-label={label} aria-busy={!chart} style:height {@attach mount}></div>

<style>
  div {
    min-width: 0;
    overflow: hidden;
  }
</style>
