/** A module cites a rule by file and line, and a draft has no file. The rule's own words stay. */
export const withoutPlaces = (message: string): string =>
  message.replace(/ \([^\s()]+\.rules:\d+\)/g, "").replace(/\([^\s()]+\.rules:\d+: /g, "(");
