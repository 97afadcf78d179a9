/** The bundler gives a script's text. */
declare module "*.sh" {
  const text: string;
  export default text;
}
