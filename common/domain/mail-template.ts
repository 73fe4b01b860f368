/** Mail programs ignore style sheets, so every style is inline. */
export const DEFAULT_MAIL_TEMPLATE = `<!doctype html>
<html lang="de">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width">
  <title>{{ title }}</title>
</head>
<body style="margin:0;padding:24px 12px;background:#f2f5f7;color:#1b2730;font:16px/1.5 'Segoe UI',Helvetica,Arial,sans-serif">
  <div style="max-width:560px;margin:0 auto;padding:24px;border-top:4px solid #0099db;border-radius:6px;background:#fff">
    <h1 style="margin:0 0 20px;font-size:20px;line-height:1.3">{{ title }}</h1>
    {{ content }}
    <p style="margin:24px 0 0;font-size:14px;color:#55636e">{{ signature }}</p>
  </div>
</body>
</html>
`;

/** What a template can use. Only `content` is required. */
export const mailTemplateVariables = {
  content: 'der Inhalt der Nachricht',
  title: 'der Betreff',
  senderName: 'der Name des Absenders',
  signature: 'Name und Kontaktdaten',
  portalUrl: 'die Adresse des Portals',
};
