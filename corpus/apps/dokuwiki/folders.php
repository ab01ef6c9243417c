<?php
// Debian's preload would point at the system's own wiki.
define('DOKU_CONF', getenv('STATE') . '/conf/');
define('DOKU_MAIN_CONF', DOKU_CONF);
