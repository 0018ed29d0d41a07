export { showingProgress } from "./progress.js";
