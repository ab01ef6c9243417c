// PHP's own web server, with no way to reach another host and with mail appended to a file.
const NETWORK =
  'fsockopen,pfsockopen,stream_socket_client,socket_connect,curl_init,curl_exec,gethostbyname,dns_get_record';

export function phpOptions(site) {
  site.write('mail/outbox', '');
  site.write('sessions/.keep', '');
  const settings = [
    'allow_url_fopen=0',
    `disable_functions=${NETWORK}`,
    `sendmail_path="cat >> '${site.dir}/mail/outbox'"`,
    `session.save_path="${site.dir}/sessions"`,
    // The apps rewrite their own PHP files, and a reset puts back the old time.
    'opcache.enable=0',
  ];
  return settings.flatMap((setting) => ['-d', setting]);
}

export function servePhp(site) {
  site.serve('php', ...phpOptions(site), '-S', `127.0.0.1:${site.port}`, '-t', 'www');
}
