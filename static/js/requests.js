// Signing in again in another tab changes the token, so it is read from its cookie and not from the page.
export const csrfToken = () => document.cookie.match(`(?:^|; )${document.body.dataset.csrfCookie}=(\\w+)`)?.[1];

// Asks for a part of a page, as htmx does. Throws the response if it is not what was asked for.
export async function fetchPart(url, options = {}) {
  if (csrfToken()) options.body?.set("csrfmiddlewaretoken", csrfToken());
  const response = await fetch(url, { ...options, headers: { "HX-Request": "true" } });
  // A redirect means that the session has expired.
  if (!response.ok || response.redirected) throw response;
  return response;
}

// The part's HTML, or null.
export const fetchHtml = (url) => fetchPart(url).then((response) => response.text()).catch(() => null);
