export type { Recipe as AppRecipe } from './recipe.js';
export type { AppsReport } from './report.js';
