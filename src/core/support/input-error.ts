/**
 * An error that the user can fix. Its message is printed unchanged, so it names the place, the
 * cause and what to try: `sweep.yaml:4:3: unknown key "denisty" in soup. Did you mean "density"?`
 */
export class InputError extends Error {
  override name = "InputError";
}
