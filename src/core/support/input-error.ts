/**
 * A fault that the user can mend. Its message is printed as it stands, so it names the place, the
 * cause and what to try: `sweep.yaml:4:3: unknown key "denisty" in soup. Did you mean "density"?`
 */
export class InputError extends Error {
  override name = "InputError";
}
