import type { InputHTMLAttributes } from "react";

interface Props extends Omit<InputHTMLAttributes<HTMLInputElement>, "value"> {
  value: string;
  onEnter: (text: string) => void;
}

/** A text field that reports on Enter or when it is left, and then shows `value` again. */
export function Entry({ value, onEnter, ...rest }: Props) {
  const commit = (input: HTMLInputElement) => {
    const text = input.value;
    input.value = value;
    if (text !== value) onEnter(text);
  };
  return (
    <input
      {...rest}
      defaultValue={value}
      ref={(input) => {
        if (input && input.dataset.shown !== value) input.value = input.dataset.shown = value;
      }}
      onBlur={(event) => commit(event.currentTarget)}
      onKeyDown={(event) => event.key === "Enter" && commit(event.currentTarget)}
    />
  );
}
