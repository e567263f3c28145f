/** With a true minus sign, and a plus sign too. */
export const signed = (value: number): string =>
  value > 0 ? `+${value}` : `${value}`.replace('-', '−')

export const percent = (share: number): string => `${(100 * share).toPrecision(2)}%`
