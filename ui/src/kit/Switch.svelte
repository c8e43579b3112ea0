<script lang="ts">
  interface Props {
    label: string;
    checked: boolean;
    /** The switch moves only when `checked` does, so a change can be confirmed first. */
    onchange: (checked: boolean) => void;
    disabled?: boolean;
  }

  let { label, checked, onchange, disabled }: Props = $props();
</script>

<button
  type="button"
  class="row"
  role="switch"
  aria-checked={checked}
  {disabled}
  onclick={() => onchange(!checked)}
>
  <span></span>{label}
</button>

<style>
  button {
    flex: none;
    width: fit-content;
    min-height: 24px;
    border-radius: var(--radius);
    font-weight: 500;
    outline-offset: 2px;
  }

  span {
    flex: none;
    width: 30px;
    height: 18px;
    padding: 2px;
    border-radius: 9px;
    background: var(--chart-5);
  }

  span::after {
    content: '';
    display: block;
    width: 14px;
    height: 14px;
    border-radius: 50%;
    background: #fff;
    transition: translate 0.1s;
  }

  [aria-checked='true'] span {
    background: var(--accent-solid);
  }

  [aria-checked='true'] span::after {
    translate: 12px;
  }
</style>
