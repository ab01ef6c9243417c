# PHP with its sessions in the scratch folder and its mail sent to the run's sink. Apps source this file.
mkdir -p "$TMPDIR/sessions"
php() {
  command php -d display_errors=0 -d opcache.revalidate_freq=0 -d opcache.lockfile_path="$TMPDIR" \
    -d session.save_path="$TMPDIR/sessions" \
    -d sendmail_path='"curl -sS --noproxy 127.0.0.1 smtp://127.0.0.1:$SMTP_PORT --mail-from app@example.test --mail-rcpt sink@example.test -T - #"' "$@"
}
