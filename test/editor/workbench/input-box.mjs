/** The input box whose prompt holds `prompt`. */
export function inputBox({ page }, prompt) {
  const widget = page.locator(".quick-input-widget:visible");
  const shown = widget.filter({ has: page.locator(".quick-input-message", { hasText: prompt }) });
  const field = widget.locator(".quick-input-box input");
  return {
    shown,
    field,
    async type(text) {
      await shown.waitFor();
      await field.fill(text);
    },
    async submit(text) {
      await this.type(text);
      await field.press("Enter");
    },
  };
}
