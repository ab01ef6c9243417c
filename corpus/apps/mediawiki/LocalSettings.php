<?php
$wgSitename = 'Huerto';
$wgLanguageCode = 'es';
$wgServer = 'http://127.0.0.1:' . getenv('PORT');
$wgScriptPath = '';
$wgDBtype = 'sqlite';
$wgDBname = 'wiki';
$wgSQLiteDataDir = getenv('STATE');
$wgSecretKey = file_get_contents(getenv('STATE') . '/key');
$wgCacheDirectory = getenv('TMPDIR') . '/cache';
$wgLocalisationCacheConf['store'] = 'array';
$wgMainCacheType = $wgSessionCacheType = $wgParserCacheType = $wgMessageCacheType = $wgMainStash = CACHE_ACCEL;
$wgPasswordConfig['pbkdf2']['cost'] = '10';
$wgPasswordSender = 'wiki@example.test';
$wgEmailAuthentication = false;
$wgRateLimits = [];
$wgResourceLoaderUseObjectCacheForDeps = true;
$wgDefaultSkin = 'monobook';
wfLoadSkin('MonoBook');
