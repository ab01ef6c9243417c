<?php
$directory = getenv('STATE') . '/databases';
$password = trim(file_get_contents(getenv('STATE') . '/password'));
$language = 'ru';
