// Pages and proposals that several tests start from.

export const PUMP = `---
title: Pump
tags: [water, hardware]
---

# Pump

The pump lifts water from the tank to the beds.
It runs for ten minutes each morning.

## Care

Rinse the filter every month.
Drain the housing before the first frost.
Keep the intake clear of leaves.
Check the seals when the season starts.
Replace the impeller every third year.
Store spare parts in the shed.
Note each repair in the log.

## Faults

A rattle means that the tank is empty.
`;

export const THREE_EDITS = [
  ['ten minutes each morning', 'twelve minutes each evening'],
  ['every month', 'every week'],
  ['the tank is empty.', 'the tank is empty.\nA hum means that the impeller is stuck.'],
];

/** Waits until Review shows that proposal. */
export const showing = (window, id) => window.find(`[data-proposal="${id}"]`);
