export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const count = (number: number, noun: string) => `${number} ${noun}${number === 1 ? "" : "s"}`;
