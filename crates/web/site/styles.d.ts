// bundle.js gives a script a style sheet as text.
declare module "*.css" {
  const text: string;
  export default text;
}
