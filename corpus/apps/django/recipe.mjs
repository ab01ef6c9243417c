export default {
  packages: { debian: ['python3-django', 'python3-django-allauth'] },
  needs: ['/usr/lib/python3/dist-packages/django', '/usr/lib/python3/dist-packages/allauth'],
  seed: 'sh seed.sh',
  start: 'sh start.sh',
  signIn: '/admin/login/?username=admin&password=$PASSWORD',
  ignore: ['*:django_admin_log'],
  signedIn: { path: '/accounts/password/change/', shows: 'name="oldpassword"' },
};
