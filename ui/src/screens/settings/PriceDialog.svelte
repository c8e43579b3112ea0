<script lang="ts">
  import { commands, type Price, type Rates } from '$api';
  import { format, task, words } from '$app';
  import { Button, Dialog, Field } from '$kit';

  import { readAmount } from './amounts';
  import { t } from './messages';

  let { model, price, onclose }: { model: string; price?: Price; onclose: () => void } = $props();
  const RATES = ['input', 'output', 'cache_read', 'cache_write', 'cache_write_1h'] as const;

  const save = task(async (event: SubmitEvent) => {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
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
    await commands.setPrice({ model: String(form.get('model')), price: { rates: rates(''), long } });
    onclose();
  });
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

<Dialog title={t.price} width={700} {onclose}>
  <p class="muted">{t.pricesMeaning}</p>
  <form id="price" class="stack" onsubmit={save.run}>
    <Field label={t.modelName}>
      <input data-autofocus name="model" required spellcheck="false" value={model} />
    </Field>
    {@render fields('', price?.rates)}
    {#if price?.long}
      <h3>{t.longPrompts(format.number(price.long.over_tokens))}</h3>
      {@render fields('long ', price.long.rates)}
    {/if}
  </form>
  {#snippet footer()}
    <Button onclick={onclose}>{words.cancel}</Button>
    <Button type="submit" form="price" variant="primary" busy={save.busy}>{words.save}</Button>
  {/snippet}
</Dialog>

<style>
  form {
    gap: 12px;
  }

  .rates {
    display: grid;
    grid-template-columns: repeat(5, 1fr);
    align-items: end;
    gap: 8px;
  }
</style>
