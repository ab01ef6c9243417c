import { readFileSync } from 'node:fs';

const urls = (name) => `
from django.contrib import admin
from django.urls import include, path
admin.site.site_header = "${name}"
urlpatterns = [path("admin/", admin.site.urls), path("accounts/", include("allauth.urls"))]
`;

const SEED = `
from allauth.account.models import EmailAddress
from django.contrib.auth.models import Group, User
from django.contrib.flatpages.models import FlatPage
EmailAddress.objects.create(user_id=1, email="admin@example.test", primary=True, verified=True)
EmailAddress.objects.create(user_id=1, email="second@example.test", verified=True)
EmailAddress.objects.create(user_id=1, email="third@example.test")
User.objects.create_user("bob", "bob@example.test")
for name in ["Editors", "Readers"]:
    Group.objects.create(name=name)
FlatPage.objects.create(url="/about/", title="About", content="Apples").sites.add(1)
`;

export default {
  packages: { debian: ['python3-django', 'python3-django-allauth', 'sqlite3'] },
  needs: ['/usr/lib/python3/dist-packages/django', '/usr/lib/python3/dist-packages/allauth', 'sqlite3'],

  async start(site) {
    Object.assign(site.env, { DJANGO_SETTINGS_MODULE: 'settings', DJANGO_SUPERUSER_PASSWORD: site.password });
    site.write('settings.py', readFileSync(new URL('settings.py', import.meta.url), 'utf8'));
    site.write('urls.py', urls(site.name));
    // Debian's modules belong to Debian's Python, whichever leads the PATH.
    const django = ['/usr/bin/python3', '-m', 'django'];
    await site.run(...django, 'migrate');
    await site.run(...django, 'createsuperuser', '--noinput', '--username=admin', '--email=admin@example.test');
    await site.run(...django, 'shell', '-c', SEED);
    site.serve(...django, 'runserver', `127.0.0.1:${site.port}`, '--noreload');
  },

  front: '/admin/login/',
  signIn: (browser) => browser.submit('/admin/login/', '#login-form', { username: 'admin', password: '$PASSWORD' }),
  signedIn: { path: '/accounts/password/change/', shows: 'name="oldpassword"' },

  stores: (site) => [site.sqlite('db.sqlite3'), site.folder('mail')],
  noise: [/^(django_session|django_admin_log) .*/s, /"last_login":[^,]*/],
};
