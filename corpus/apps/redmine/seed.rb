require './config/environment'
ActionMailer::Base.perform_deliveries = false
ActiveRecord::Base.connection.migration_context.migrate
ActiveRecord::Base.descendants.each(&:reset_column_information)
Redmine::DefaultData::Loader.load('de')
Setting.default_language = 'de'
Setting.force_default_language_for_anonymous = Setting.force_default_language_for_loggedin = '1'
User.current = admin = User.find_by!(login: 'admin')
admin.update!(password: ENV['PASSWORD'], must_change_passwd: false)
# Otherwise each page of a project stores that it was the last one seen.
admin.pref.update!(recently_used_projects: 0)
bob = User.create!(login: 'bob', firstname: 'Bob', lastname: 'Gärtner', mail: 'bob@example.test', password: ENV['PASSWORD'])
Group.create!(name: 'Pflücker').users << bob
project = Project.create!(name: 'Obstgarten', identifier: 'obstgarten', enabled_module_names: %w[issue_tracking time_tracking news documents wiki boards])
Member.create!(project: project, user: bob, roles: [Role.givable.first])
Version.create!(project: project, name: 'Herbst')
IssueCategory.create!(project: project, name: 'Kernobst')
issue, = ['Äpfel mit Druckstellen', 'Birnen ernten'].map { |subject| Issue.create!(project: project, tracker: Tracker.first, author: admin, subject: subject) }
TimeEntry.create!(issue: issue, project: project, user: admin, author: admin, hours: 2, spent_on: Date.today, activity: TimeEntryActivity.first)
News.create!(project: project, author: admin, title: 'Erntefest', description: 'Am Sonntag')
Document.create!(project: project, category: DocumentCategory.first, title: 'Sortenliste')
WikiPage.new(wiki: project.reload.wiki, title: 'Wiki').save_with_content(WikiContent.new(text: 'Quitten', author: admin))
Message.create!(board: Board.create!(project: project, name: 'Fragen', description: 'Zum Garten'), author: admin, subject: 'Schnitt', content: 'Wann?')
