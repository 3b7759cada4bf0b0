// Summaries need a model. Without one, these give text of a plausible size, and say what they are.

const FILLER = "A model would say here what was asked, what is done, what it learned and what comes next. ";

export const standInSummary = (): string => `(A stand-in: no model wrote this summary.)\n${FILLER.repeat(15)}`;

export const standInLocalSummary = (text: string): string =>
  `(A stand-in: the opening of the text.)\n${text.slice(0, 300).toWellFormed()}`;
