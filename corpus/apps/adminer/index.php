<?php
// Adminer looks for databases beside its script.
chdir(getenv('STATE'));
$_SERVER['SCRIPT_FILENAME'] = getenv('STATE') . '/index.php';
function adminer_object() {
  class Local extends Adminer {
    function credentials() { return ['', '', '']; }
    function login($login, $password) { return password_verify($password, file_get_contents('password')); }
  }
  return new Local;
}
include '/usr/share/adminer/adminer.php';
