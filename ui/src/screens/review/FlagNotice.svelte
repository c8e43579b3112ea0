<script lang="ts">
  import type { Flag } from '$api';
  import { Notice } from '$kit';

  import { riskLooks } from './looks';
  import { t } from './messages';

  let { flag }: { flag: Flag } = $props();
</script>

<Notice tone={riskLooks[flag.risk].tone}>
  {t.flag[flag.kind]}{#if flag.detail}: <code>{flag.detail}</code>{/if}
</Notice>
