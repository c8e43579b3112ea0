import type { LintFinding, LintRuleInfo } from '$api';
import { messages } from '$app';

import * as spanish from './spanish';

export const describe = messages(
  {
    finding: (finding: LintFinding) => finding.message,
    rule: (info: LintRuleInfo): spanish.Explained => info,
  },
  { finding: spanish.headline, rule: (info) => spanish.rules[info.rule] },
);
