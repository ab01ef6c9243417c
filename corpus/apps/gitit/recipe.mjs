export default {
  packages: { debian: ['gitit', 'git', 'curl'] },
  needs: ['gitit', 'git', 'curl'],
  seed: 'sh seed.sh',
  start: 'sh start.sh',
  signIn: '/_login?username=ada&password=$PASSWORD',
};
