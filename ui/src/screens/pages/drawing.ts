import type { Neighbourhood } from '$api';
import type { ChartOption, Theme } from '$kit';

/**
 * The page in the middle, and the others on two arcs with their names outside. Each has a row of its own, so no
 * name covers another, and the same links always give the same picture.
 */
export function drawing(
  { pages, links }: Neighbourhood,
  theme: Theme,
  width: number,
  height: number,
): ChartOption {
  const centre = pages[0]?.page;
  const others = pages.length - 1;
  const room = Math.min(280, width * 0.3);
  const [across, down] = [Math.min(width / 2 - room - 24, 320), Math.min(height / 2 - 20, 40 + others * 14)];
  const isProposed = (page: string) =>
    links.some((link) => link.proposal !== null && [link.from, link.to].includes(page));

  const nodes = pages.map(({ page, title, distance, backlinks }, index) => {
    const onRight = index % 2 === 1;
    const rows = onRight ? Math.ceil(others / 2) : Math.floor(others / 2);
    const y = index ? (2 * Math.floor((index - 1) / 2) + 1) / rows - 1 : 0;
    const x = index ? (onRight ? 1 : -1) * Math.sqrt(1 - 0.8 * y * y) : 0;
    const colour = !index ? 'chart-1' : isProposed(page) ? 'chart-3' : distance > 1 ? 'chart-5' : 'chart-2';
    return {
      id: page,
      name: title,
      x: width / 2 + x * across,
      y: height / 2 + y * down,
      symbolSize: index ? Math.min(16, 7 + 2 * Math.log2(1 + backlinks)) : 22,
      itemStyle: { color: theme(colour) },
      label: index
        ? {
            position: onRight ? ('right' as const) : ('left' as const),
            color: theme(distance > 1 ? 'muted' : 'text'),
          }
        : {
            position: 'bottom' as const,
            color: theme('text'),
            fontWeight: 600,
            textBorderColor: theme('surface'),
            textBorderWidth: 4,
          },
    };
  });
  // ECharts stretches its nodes' bounds over the canvas. Two unseen corners make that change nothing.
  const corners = [0, 1].map((far) => ({
    id: `/${far}`,
    x: far * width,
    y: far * height,
    symbolSize: 0,
    label: { show: false },
  }));

  const edges = links.map(({ from, to, proposal }) => {
    const isOwn = from === centre || to === centre;
    const lineStyle =
      proposal === null
        ? { color: theme('chart-5'), opacity: isOwn ? 0.8 : 0.2 }
        : { color: theme('chart-3'), opacity: 1, width: 1.8, type: 'dashed' as const };
    return { source: from, target: to, lineStyle, symbol: ['none', isOwn ? 'arrow' : 'none'], symbolSize: 7 };
  });

  return {
    series: {
      type: 'graph',
      left: 0,
      top: 0,
      width,
      height,
      data: [...nodes, ...corners],
      links: edges,
      lineStyle: { curveness: 0.08 },
      label: { show: true, fontSize: 12, width: room, overflow: 'truncate', formatter: ({ name }) => name },
      emphasis: { focus: 'adjacency' },
    },
  };
}
