<?php
$CONF['configured'] = true;
$CONF['database_type'] = 'pgsql';
$CONF['database_host'] = getenv('TMPDIR');
$CONF['database_port'] = '5432';
$CONF['database_user'] = $CONF['database_name'] = 'postgres';
$CONF['database_password'] = '';
$CONF['encrypt'] = 'md5crypt';
$CONF['default_language'] = 'nl';
$CONF['language_hook'] = '';
$CONF['smtp_server'] = '127.0.0.1';
$CONF['smtp_port'] = getenv('SMTP_PORT');
$CONF['emailcheck_resolve_domain'] = 'NO';
$CONF['vacation'] = 'YES';
$CONF['vacation_domain'] = 'away.example.test';
// It would follow the browser's language.
unset($_SERVER['HTTP_ACCEPT_LANGUAGE']);
