import type { ComponentChildren, JSX } from 'preact';

interface KeyButtonProps {
  shortcut: string;
  enabled: boolean;
  primary?: boolean;
  onPress: () => void;
  children: ComponentChildren;
}

/** Never `disabled`, which would drop the keyboard's focus while a card is dealt. */
export function KeyButton({ shortcut, enabled, primary, onPress, children }: KeyButtonProps): JSX.Element {
  return (
    <button
      class={primary ? 'key-button primary' : 'key-button'}
      aria-keyshortcuts={shortcut}
      aria-disabled={!enabled}
      onClick={() => enabled && onPress()}
    >
      {children}
      <kbd aria-hidden="true">{shortcut}</kbd>
    </button>
  );
}
