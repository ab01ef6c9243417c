export default {
  packages: { debian: ['fossil'] },
  needs: ['fossil'],
  seed: 'sh seed.sh',
  start: 'sh start.sh',
  signIn: '/login?u=admin&p=$PASSWORD',
  signedIn: { path: '/login', shows: 'Currently logged in' },
};
