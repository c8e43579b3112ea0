<script lang="ts">
  import { commands, type Price, type Rates } from '$api';
  import { format, words } from '$app';
  import { Field, FormDialog } from '$kit';

  import { readAmount } from './amounts';
  import { t } from './messages';

  let { model, price, onclose }: { model: string; price?: Price; onclose: () => void } = $props();
  const RATES = ['input', 'output', 'cache_read', 'cache_write', 'cache_write_1h'] as const;

  function save(form: FormData) {
    const amount = (name: string) => {
      const read = readAmount(String(form.get(name)));
      if (read === undefined) throw new Error(t.notAmount);
      return read;
    };
    const optional = (name: string) => (form.get(name) ? amount(name) : null);
    const rates = (tier: string): Rates => ({
      input: amount(`${tier}input`),
      output: amount(`${tier}output`),
      cache_read: optional(`${tier}cache_read`),
      cache_write: optional(`${tier}cache_write`),
      cache_write_1h: optional(`${tier}cache_write_1h`),
    });
    const long = price?.long && { ...price.long, rates: rates('long ') };
    return commands.setPrice({ model: String(form.get('model')), price: { rates: rates(''), long } });
  }
</script>

{#snippet fields(tier: string, rates?: Rates)}
  <div class="rates">
    {#each RATES as rate (rate)}
      {const required = $derived(rate === 'input' || rate === 'output')}
      <Field label={t.rate[rate]}>
        <input name={tier + rate} value={rates?.[rate]} {required} placeholder={required ? '' : t.asInput} />
      </Field>
    {/each}
  </div>
{/snippet}

<FormDialog title={t.price} action={words.save} width={700} {onclose} onsubmit={save}>
  <p class="muted">{t.pricesMeaning}</p>
  <Field label={t.modelName}>
    <input data-autofocus name="model" required spellcheck="false" value={model} />
  </Field>
  {@render fields('', price?.rates)}
  {#if price?.long}
    <h3>{t.longPrompts(format.number(price.long.over_tokens))}</h3>
    {@render fields('long ', price.long.rates)}
  {/if}
</FormDialog>

<style>
  .rates {
    display: grid;
    grid-template-columns: repeat(5, 1fr);
    align-items: end;
    gap: 8px;
  }
</style>
