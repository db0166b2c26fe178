/** Numbers as the runs' page writes them. */

type Maybe = number | null | undefined;

const writer = (options: Intl.NumberFormatOptions) => {
  const usual = new Intl.NumberFormat("en", options);
  return (value: Maybe) => {
    if (typeof value !== "number") return "–";
    const size = Math.abs(value);
    const isExtreme = size >= 1e12 || (size > 0 && size < 1e-4);
    return (isExtreme ? value.toExponential(1) : usual.format(value)).replace("-", "−");
  };
};

export const figure = writer({
  maximumSignificantDigits: 4,
  maximumFractionDigits: 0,
  roundingPriority: "morePrecision",
});

/** Such as 1.25K. */
export const brief = writer({ notation: "compact", maximumSignificantDigits: 3 });
