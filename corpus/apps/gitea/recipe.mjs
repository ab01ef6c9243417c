export default {
  packages: { debian: ['curl'], condaForge: ['gitea=1.25'] },
  needs: ['gitea', 'git', 'curl'],
  seed: 'sh seed.sh',
  start: 'sh start.sh',
  signIn: '/user/login?user_name=ada&password=$PASSWORD',
  signedIn: { path: '/user/settings/appearance', shows: '/user/logout' },
};
